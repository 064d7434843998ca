"""Mining and bootstrapping the rules of COCKTAIL."""
