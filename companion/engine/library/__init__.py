"""The library as values: what it holds, what an edit reaches, and how one is undone."""
