"""The preview of a list, line by line, which the workshop and My miniatures share."""
