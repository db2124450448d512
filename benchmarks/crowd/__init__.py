"""Many open tabs on a site of 1,000 campaigns: how many one core serves. See docs/performance.md."""
