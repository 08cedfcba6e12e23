"""Files that gate keeps: disposable caches and durable state."""
