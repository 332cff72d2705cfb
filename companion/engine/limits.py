"""Sizes past which Companion refuses, so that no input can stall it."""

NAME_LENGTH = 80
NOTE_LENGTH = 500
FILE_BYTES = 10 * 1024 * 1024
# A backup, a shared collection, or any file that is picked in the app; also in its index.html.
# There is room for all of PHOTOS at their largest.
UPLOAD_BYTES = 250 * 1024 * 1024
PACK_NESTING = 16  # brackets within brackets, and the parts of a dotted key
PACK_VALUES = 250_000  # lines, list items and tables, together
PACK_ENTRIES = 10_000  # in any one list or table
PACK_WORD = 100  # the characters of a number, or of a key with no quotes
SHEET_ROWS = 20_000  # in a workbook's sheets together, the empty but formatted ones included
SHEET_CELLS = 150_000
WORKBOOK_MEMBERS = 1_000
ARMY_TEXT = 200_000  # the characters of an army list
ARMY_MARKUP = 150_000  # the tags and attributes of a .ros file
ARMY_NESTING = 32  # its selections within selections
ARMY_MEMBERS = 20  # the files in a .rosz
# These are for one file. A backup that would pass one of them is saved in several.
BACKUP_MEMBERS = 20_000  # games, photos and damaged files, together
BACKUP_COLLECTIONS = 5_000
BACKUP_LIBRARY_BYTES = 64 * 1024 * 1024
BACKUP_UNPACKED_BYTES = 250 * 1024 * 1024  # all but the photos
BACKUP_DAMAGED = 100
CAMPAIGNS = 200  # besides those in the bin
PHOTOS = 1_000
PHOTO_BYTES = 100 * 1024 * 1024  # as it comes from a camera
JPEG_PIXELS = 250_000_000  # phones take 16,320 by 12,240
PICTURE_PIXELS = 52_000_000  # one that is decoded whole; "50 megapixels" is up to 8,192 by 6,144
PICTURE_SIDE = 65_500  # the most that a JPEG decoder takes
PROFILES = 5_000
WAVE_POWER = 10_000  # the total value of one wave's creeps
DESCENDANTS = 500  # the children that one creep brings, and theirs
CREEPS_ON_TABLE = 1_000
COUNTER = 999_999  # the largest value of any count, such as lives, money or health
PLAYERS = 8
PATHS = 6  # from a junction
MARKERS = 8  # named ones, on one unit
MARKER_TURNS = 99
