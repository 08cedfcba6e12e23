"""The shared matcher: Hyperscan finds candidates in one pass, and only those are confirmed."""
