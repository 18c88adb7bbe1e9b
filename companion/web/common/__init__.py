"""These modules do what many routes need: they check access, read requests, choose a language and send replies."""
