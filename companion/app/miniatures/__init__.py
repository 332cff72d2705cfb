"""My miniatures: what is in the box, entered once for both defences."""
