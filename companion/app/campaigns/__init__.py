"""The screens of campaigns: the list, a new one, a campaign's page, and its next evening."""
