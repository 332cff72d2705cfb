"""The entry point for `flet build`. To run Companion from here, use start.py."""

from companion.standalone.native import main

main()
