"""Maps on screen: their pictures, and the choice of a map and of the table that it lies on."""
