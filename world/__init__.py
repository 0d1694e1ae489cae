"""The live world, one package a feature. A package imports only those below it in the layers contract."""
