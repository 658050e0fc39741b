from itinerary.cli.main import main

main()
