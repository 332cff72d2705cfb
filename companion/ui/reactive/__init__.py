"""Controls that follow the app's state, and how their changes reach the browser."""
