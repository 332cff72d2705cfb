"""From the rows of a roster to a record for each profile, for any game.

A file arrives as `Sheet`s of `Row`s. If a sheet has a header, `tables` works out which field each
column holds; if it has none, `lines` takes each line apart. Either way the result is a `Record` for
each profile, which the game's `Spreadsheet` turns into a pack. The game's `Layout` supplies the
vocabulary, and a `Reader` collects the warnings and problems that are met on the way.
"""
