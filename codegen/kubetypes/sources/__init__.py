"""Gets parsed documents from wherever users keep them, and knows nothing of schemas."""
