"""The pages, as the service, an offline copy and a daily site each need them."""
