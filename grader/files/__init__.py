"""Files as people save them: text, spreadsheets, folders and archives."""
