"""A whole class: from the download, through the workers, to the gradebooks."""
