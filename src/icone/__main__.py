from icone.cli.main import main

main()
