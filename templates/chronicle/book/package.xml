<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="book-id" xml:lang="{{ language }}">
  <metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
    <dc:identifier id="book-id">{{ identifier }}</dc:identifier>
    <dc:title>{{ campaign.name }}</dc:title>
    <dc:language>{{ language }}</dc:language>
    {% for author in authors %}<dc:creator>{{ author.name }}</dc:creator>{% endfor %}
    {% if campaign.description.strip %}<dc:description>{% load public_text %}{{ campaign.description|unformatted }}</dc:description>{% endif %}
    <meta property="dcterms:modified">{{ modified }}</meta>
    <meta name="cover" content="cover.jpg"/>
  </metadata>
  <manifest>{% for item in items %}
    <item id="{{ item.name }}" href="{{ item.name }}" media-type="{{ item.kind }}"{% if item.properties %} properties="{{ item.properties }}"{% endif %}/>{% endfor %}
  </manifest>
  <spine>{% for item in items %}{% if item.kind == "application/xhtml+xml" %}
    <itemref idref="{{ item.name }}"/>{% endif %}{% endfor %}
  </spine>
</package>
