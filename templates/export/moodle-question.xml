<question type="{{ 'essay' if essay else 'cloze' }}">
<name><text>{{ item.name }}</text></name>
{% for field, (html, files) in fields.items() %}
<{{ field }} format="html">
<text>{{ html|cdata }}</text>
{% for name, data in files.items() %}
<file name="{{ name }}" path="/" encoding="base64">{{ data }}</file>
{% endfor %}
</{{ field }}>
{% endfor %}
{% if essay %}
<defaultgrade>{{ item.marks|numeral }}</defaultgrade>
<responseformat>editor</responseformat>
<responserequired>1</responserequired>
<responsefieldlines>15</responsefieldlines>
<attachments>1</attachments>
<attachmentsrequired>0</attachmentsrequired>
{% endif %}
</question>
