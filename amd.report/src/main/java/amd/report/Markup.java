package amd.report;

import java.io.Writer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** HTML and SVG through the JDK's XML writer, so that text is always escaped. */
final class Markup {
  private final XMLStreamWriter xml;

  /** Writes the content of an element. */
  interface Content {
    void write() throws XMLStreamException;
  }

  Markup(Writer out) throws XMLStreamException {
    xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
  }

  /** Takes attributes as a name, its value, the next name and so on. */
  void element(String name, Content content, Object... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    writeAttributes(attributes);
    content.write();
    xml.writeEndElement();
  }

  void text(String name, String text, Object... attributes) throws XMLStreamException {
    element(name, () -> xml.writeCharacters(Terminal.plain(text)), attributes);
  }

  void empty(String name, Object... attributes) throws XMLStreamException {
    xml.writeEmptyElement(name);
    writeAttributes(attributes);
  }

  private void writeAttributes(Object... attributes) throws XMLStreamException {
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
    }
  }
}
