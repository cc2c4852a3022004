"""From raw text to turns and sentences, with offsets kept."""
