"""One small reader a format. Each imports its library only when it is called."""
