"""Playing a level: its history, session, stars and saving, and what comes after it."""
