"""Import, draft or check the file that lists the subjects."""
