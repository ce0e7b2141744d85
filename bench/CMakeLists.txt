option(VANTAGE_BENCH_PEERS "Offer the target vantage-peers, which builds the peers of vantage-bench" ON)

add_subdirectory(scenes)
add_subdirectory(report)
add_subdirectory(peers)
add_subdirectory(suite)
add_subdirectory(run)
add_subdirectory(gate)
