"""The screens of Point-Buy Tower Defence."""
