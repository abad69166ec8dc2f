<?xml version="1.0" encoding="UTF-8"?>
<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0" identifier="{{ ident }}">
<title>{{ title|printable }}</title>
<description>Each question stands alone and may have numbers of its own.</description>
<shuffle_answers>false</shuffle_answers>
<quiz_type>assignment</quiz_type>
<points_possible>{{ pools|sum("marks")|numeral }}</points_possible>
<allowed_attempts>1</allowed_attempts>
<available>false</available>
</quiz>
