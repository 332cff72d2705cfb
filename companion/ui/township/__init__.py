"""The screens of Township."""
