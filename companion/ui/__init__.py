"""The screens. They show what the rules work out, and hold no rule themselves."""
