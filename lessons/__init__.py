"""The rules of play: step kinds, the course as data, stars and saved progress."""
