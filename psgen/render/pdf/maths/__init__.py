"""Formulas for the PDF: MathML → ziamath's nodes → placed glyphs → drawing operators."""
