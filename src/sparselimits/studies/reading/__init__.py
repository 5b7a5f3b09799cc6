"""From a user's data to the windows and frames that the tables are made from."""
