"""Pictures that several lessons use."""
