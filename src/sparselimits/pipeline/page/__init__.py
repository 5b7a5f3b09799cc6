"""The pages: self-contained HTML for the documents, and for each study."""
