"""What a campaign's GM defines: conditions, powers, items, tables and creatures."""
