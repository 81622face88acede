package amd.bench.rest;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The least that keeping an upload takes: it crosses loopback, is hashed, and is written to a new
 * file. There is no HTTP and no scan.
 */
final class UploadFloor implements AutoCloseable {
  private static final int PIECE_BYTES = 1 << 18;

  private final ServerSocketChannel listener =
      ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private final ExecutorService receivers = Executors.newCachedThreadPool();
  private final Queue<ByteBuffer> buffers = new ConcurrentLinkedQueue<>();
  private final Path folder;

  UploadFloor(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  void upload(Path app) throws IOException {
    Future<?> received = receivers.submit(this::receive);
    try (SocketChannel socket = SocketChannel.open(listener.getLocalAddress());
        FileChannel file = FileChannel.open(app)) {
      for (long sent = 0; sent < file.size(); ) {
        sent += file.transferTo(sent, file.size() - sent, socket);
      }
    }
    try {
      received.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IOException(e);
    }
  }

  private byte[] receive() throws IOException, NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    ByteBuffer piece =
        Objects.requireNonNullElseGet(buffers.poll(), () -> ByteBuffer.allocateDirect(PIECE_BYTES));
    try (SocketChannel socket = listener.accept();
        FileChannel file =
            FileChannel.open(Files.createTempFile(folder, "", ""), StandardOpenOption.WRITE)) {
      while (socket.read(piece.clear()) >= 0) {
        digest.update(piece.flip().duplicate());
        file.write(piece);
      }
    }
    buffers.add(piece);
    return digest.digest();
  }

  @Override
  public void close() throws IOException {
    receivers.shutdownNow();
    listener.close();
  }
}
