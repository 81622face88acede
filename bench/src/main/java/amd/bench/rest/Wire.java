package amd.bench.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A client that takes as little of the shared processors as it can: the kernel sends its files. */
final class Wire implements AutoCloseable {
  private static final String BOUNDARY = "------------------------d74496d66958873e2b5a10c7";

  /** Where a ZIP file's first local header has its time and date. */
  private static final int TIME_OFFSET = 10;

  private final SocketChannel socket;
  private final InputStream in;

  record Reply(int status, String body) {
    String ok() throws IOException {
      if (status != 200) {
        throw new IOException(body);
      }
      return body;
    }
  }

  Wire(int port) throws IOException {
    socket = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
    in = new BufferedInputStream(Channels.newInputStream(socket));
  }

  Reply get(String path) throws IOException {
    write(head("GET", path) + "\r\n");
    return reply();
  }

  /**
   * Takes the app, and then any recordings. Each stamp but 0 replaces the time of its first entry,
   * and so makes a new app of it.
   */
  Reply scan(String query, int stamp, Path... files) throws IOException {
    List<String> gaps = new ArrayList<>();
    long length = 0;
    for (Path file : files) {
      gaps.add(
          "\r\n--"
              + BOUNDARY
              + "\r\nContent-Disposition: form-data; name="
              + (gaps.isEmpty() ? "file" : "trace")
              + "; filename=upload\r\n\r\n");
      length += Files.size(file);
    }
    gaps.add("\r\n--" + BOUNDARY + "--\r\n");
    length += gaps.stream().mapToInt(String::length).sum();
    write(
        head("POST", "/v1/scans" + query)
            + "Content-Type: multipart/form-data; boundary="
            + BOUNDARY
            + "\r\nContent-Length: "
            + length
            + "\r\n\r\n"
            + gaps.get(0));
    for (int i = 0; i < files.length; i++) {
      try (FileChannel file = FileChannel.open(files[i])) {
        long sent = 0;
        if (i == 0 && stamp != 0) {
          ByteBuffer start = ByteBuffer.allocate(TIME_OFFSET + Integer.BYTES);
          file.read(start);
          sent = socket.write(start.putInt(TIME_OFFSET, stamp).flip());
        }
        while (sent < file.size()) {
          sent += file.transferTo(sent, file.size() - sent, socket);
        }
      }
      write(gaps.get(i + 1));
    }
    return reply();
  }

  private static String head(String method, String path) {
    return method
        + " "
        + path
        + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
        + Subject.TOKEN
        + "\r\n";
  }

  private void write(String text) throws IOException {
    socket.write(UTF_8.encode(text));
  }

  private Reply reply() throws IOException {
    int status = Integer.parseInt(line().split(" ", 3)[1]);
    int length = 0;
    for (String header = line(); !header.isEmpty(); header = line()) {
      length =
          header.startsWith("Content-Length: ")
              ? Integer.parseInt(header.substring(header.indexOf(' ') + 1))
              : length;
    }
    return new Reply(status, new String(in.readNBytes(length), UTF_8));
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("the server closed the connection");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
