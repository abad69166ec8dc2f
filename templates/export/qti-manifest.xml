<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ ident }}_manifest">
<metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{{ ident }}" type="imsqti_test_xmlv2p1" href="{{ ident }}.xml">
<file href="{{ ident }}.xml"/>
{% for item in items %}
<dependency identifierref="{{ item.ident }}"/>
{% endfor %}
</resource>
{% for item in items %}
<resource identifier="{{ item.ident }}" type="imsqti_item_xmlv2p1" href="{{ item.ident }}.xml">
<file href="{{ item.ident }}.xml"/>
{% for path in item.files %}
<file href="{{ path|urlencode }}"/>
{% endfor %}
</resource>
{% endfor %}
</resources>
</manifest>
