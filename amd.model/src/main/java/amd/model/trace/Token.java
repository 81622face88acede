package amd.model.trace;

import amd.api.sample.Channel;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;

/** A kind of event that a model knows. */
public record Token(Channel channel, String name) {
  static Token read(ModelReader in) {
    return new Token(Channel.valueOf(in.readText()), in.readText());
  }

  void write(ModelWriter out) {
    out.writeText(channel.name());
    out.writeText(name);
  }
}
