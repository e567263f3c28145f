"""One module for each family of kernels. Adding a module here enrols it.

Each defines `files() -> dict[str, str]`, from file name to text. Sources take a file with
`#include "NAME"`, which `make` tracks, unlike the assembler's `.include`.
"""
