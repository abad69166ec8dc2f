<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title|printable }}">
<section ident="root_section">
{% for pool in pools %}
<section ident="{{ ident }}_group{{ loop.index }}" title="{{ pool.name|printable }}">
<selection_ordering><selection>
<selection_number>1</selection_number>
<selection_extension><points_per_item>{{ pool.marks|numeral }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% for item in pool.items %}
{{ item.xml.decode()|safe }}
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
