{% if blank.bands %}
<textEntryInteraction responseIdentifier="RESPONSE{{ number }}" expectedLength="12"/>
{% elif blank.choices %}
<choiceInteraction responseIdentifier="RESPONSE{{ number }}" shuffle="false" maxChoices="{{ 0 if blank.select_all else 1 }}">
{% for choice in blank.choices %}
<simpleChoice identifier="CHOICE{{ number }}_{{ loop.index }}"><span>{{ inline(choice.text)|safe }}</span></simpleChoice>
{% endfor %}
</choiceInteraction>
{% else %}
<extendedTextInteraction responseIdentifier="RESPONSE{{ number }}" expectedLines="15"/>
{% endif %}
