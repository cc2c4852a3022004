"""What holds the pages together: window, tray icon and the single instance."""
