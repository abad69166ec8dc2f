{% macro add(marks) %}
{% if marks %}<setOutcomeValue identifier="SCORE"><sum><variable identifier="SCORE"/><baseValue baseType="float">{{ marks|numeral }}</baseValue></sum></setOutcomeValue>{% endif %}
{% endmacro %}
{% macro show(note) %}<setOutcomeValue identifier="FEEDBACK"><multiple><variable identifier="FEEDBACK"/><baseValue baseType="identifier">{{ note }}</baseValue></multiple></setOutcomeValue>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/imsqti_v2p1 http://www.imsglobal.org/xsd/qti/qtiv2p1/imsqti_v2p1.xsd" identifier="{{ item.ident }}" title="{{ item.name }}" adaptive="false" timeDependent="false">
{% for _, blank in blanks %}
{% set number = loop.index %}
<responseDeclaration identifier="RESPONSE{{ number }}" cardinality="{{ 'multiple' if blank.select_all else 'single' }}" baseType="{{ 'float' if blank.bands else 'identifier' if blank.choices else 'string' }}">
{% if blank.bands %}
<correctResponse><value>{{ blank.bands[0].low|numeral }}</value></correctResponse>
{% elif blank.choices %}
<correctResponse>{% for choice in blank.choices %}{% if choice.right %}<value>CHOICE{{ number }}_{{ loop.index }}</value>{% endif %}{% endfor %}</correctResponse>
{% endif %}
</responseDeclaration>
{% endfor %}
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="{{ item.marks|numeral }}"><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ item.marks|numeral }}</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="FEEDBACK" cardinality="multiple" baseType="identifier"/>
<itemBody>
<div>{{ text|safe }}</div>
{% if essay %}
<rubricBlock view="scorer"><div>{{ solution|safe }}</div></rubricBlock>
{% endif %}
</itemBody>
{% if not essay %}
<responseProcessing>
<setOutcomeValue identifier="SCORE"><baseValue baseType="float">0</baseValue></setOutcomeValue>
<setOutcomeValue identifier="FEEDBACK"><multiple><baseValue baseType="identifier">SOLUTION</baseValue></multiple></setOutcomeValue>
{% for letter, blank in blanks %}
{% set number = loop.index %}
{% set response %}<variable identifier="RESPONSE{{ number }}"/>{% endset %}
{% if blank.bands %}
<responseCondition>
{% for band in blank.bands %}
{% set branch = "responseIf" if loop.first else "responseElseIf" %}
<{{ branch }}><and><gte>{{ response }}<baseValue baseType="float">{{ band.low|numeral }}</baseValue></gte><lte>{{ response }}<baseValue baseType="float">{{ band.high|numeral }}</baseValue></lte></and>{{ add(band.credit and band.credit * blank.marks) }}{{ show(notes[letter, band.feedback]) if band.feedback else "" }}</{{ branch }}>
{% endfor %}
{% if blank.otherwise %}
<responseElseIf><not><isNull>{{ response }}</isNull></not>{{ add(blank.otherwise * blank.marks) }}</responseElseIf>
{% endif %}
</responseCondition>
{% elif blank.select_all %}
<responseCondition><responseIf><match>{{ response }}<correct identifier="RESPONSE{{ number }}"/></match>{{ add(blank.marks) }}</responseIf></responseCondition>
{% endif %}
{% for choice in blank.choices %}
{% set test = "member" if blank.select_all else "match" %}
{% set marks = 0 if blank.select_all else choice.credit * blank.marks %}
{% if marks or choice.feedback %}
<responseCondition><responseIf><{{ test }}><baseValue baseType="identifier">CHOICE{{ number }}_{{ loop.index }}</baseValue>{{ response }}</{{ test }}>{{ add(marks) }}{{ show(notes[letter, choice.feedback]) if choice.feedback else "" }}</responseIf></responseCondition>
{% endif %}
{% endfor %}
{% endfor %}
</responseProcessing>
{% for (letter, note), name in notes.items() %}
<modalFeedback outcomeIdentifier="FEEDBACK" identifier="{{ name }}" showHide="show"><p>({{ letter }}) {{ inline(note)|safe }}</p></modalFeedback>
{% endfor %}
<modalFeedback outcomeIdentifier="FEEDBACK" identifier="SOLUTION" showHide="show" title="Worked solution"><div>{{ solution|safe }}</div></modalFeedback>
{% endif %}
</assessmentItem>
