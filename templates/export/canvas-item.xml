{% macro material(html) %}<material><mattext texttype="text/html">{{ html }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
<item ident="{{ item.ident }}" title="{{ item.name }}">
<itemmetadata><qtimetadata>
{{ field("question_type", kind ~ "_question") }}
{{ field("points_possible", item.marks|numeral) }}
</qtimetadata></itemmetadata>
<presentation>
{{ material(text) }}
{% if choices %}
<response_lid ident="response1" rcardinality="Single"><render_choice>
{% for choice in choices %}
<response_label ident="choice{{ loop.index }}">{{ material(phrase(choice.text)) }}</response_label>
{% endfor %}
</render_choice></response_lid>
{% elif ranges %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% else %}
<response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% for choice in choices %}
{% if choice.feedback %}
<respcondition continue="Yes"><conditionvar><varequal respident="response1">choice{{ loop.index }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="choice{{ loop.index }}_fb"/></respcondition>
{% endif %}
{% endfor %}
{% for choice in choices %}
{% if choice.right %}
<respcondition continue="No"><conditionvar><varequal respident="response1">choice{{ loop.index }}</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endif %}
{% endfor %}
{% for band in ranges %}
{% set bounds %}<vargte respident="response1">{{ band.low|numeral }}</vargte><varlte respident="response1">{{ band.high|numeral }}</varlte>{% endset %}
<respcondition continue="No"><conditionvar>
{% if band.low == band.high %}
<or><varequal respident="response1">{{ band.low|numeral }}</varequal><and>{{ bounds }}</and></or>
{% else %}
{{ bounds }}
{% endif %}
</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endfor %}
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>{{ material(solution) }}</flow_mat></itemfeedback>
{% for choice in choices %}
{% if choice.feedback %}
<itemfeedback ident="choice{{ loop.index }}_fb"><flow_mat>{{ material(phrase(choice.feedback)) }}</flow_mat></itemfeedback>
{% endif %}
{% endfor %}
</item>
