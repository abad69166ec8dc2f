<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/imsqti_v2p1 http://www.imsglobal.org/xsd/qti/qtiv2p1/imsqti_v2p1.xsd" identifier="{{ ident }}" title="{{ title|printable }}">
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ pools|sum("marks")|numeral }}</value></defaultValue></outcomeDeclaration>
{# One attempt at all items together, as one item's solution may answer another. #}
<testPart identifier="questions" navigationMode="nonlinear" submissionMode="simultaneous">
<itemSessionControl maxAttempts="1" showFeedback="true" allowReview="true"/>
{% for pool in pools %}
<assessmentSection identifier="section{{ loop.index }}" title="{{ pool.name|printable }}" visible="false">
<selection select="1"/>
{% for item in pool.items %}
<assessmentItemRef identifier="{{ item.ident }}" href="{{ item.ident }}.xml"/>
{% endfor %}
</assessmentSection>
{% endfor %}
</testPart>
<outcomeProcessing>
<setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue>
</outcomeProcessing>
</assessmentTest>
