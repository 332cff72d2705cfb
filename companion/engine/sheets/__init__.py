"""From the rows of a roster to a record for each profile, for any game.

A file arrives as `Sheet`s of `Row`s. If a sheet has a header, `tables` works out which field each
column holds; if it has none, `lines` takes each line apart; `armies` does so for an army list. Each
gives an `Entry` for every line, with a `Record` of its fields. `settling` applies what the user has
said of them, and the game's `Spreadsheet` turns the profiles' records into a pack. The game's
`Layout` supplies the vocabulary, and a `Reader` collects the warnings and problems on the way.
"""
