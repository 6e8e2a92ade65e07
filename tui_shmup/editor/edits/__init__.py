"""The edits that an author can make, each as a list of changes to the document."""
