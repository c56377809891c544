"""What is particular to WeChat DevTools: its windows, its CLI and its two protocols."""
