import { once } from "node:events";
import { connect } from "node:net";

interface Reply {
  status: number;
  body(): string;
}

export interface Client {
  send(method: string, path: string, authorization: string, body: string): Promise<Reply>;
  close(): void;
}

/** One kept-alive HTTP connection, as light as can be: Node's own client costs as much as the servers that it would time. */
export async function connectClient(url: string): Promise<Client> {
  const { host, hostname, port } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true });
  await once(socket, "connect");

  function receive(resolve: (reply: Reply) => void): void {
    const chunks: Buffer[] = [];
    let [head, size] = ["", 0];
    socket.on("data", (chunk) => {
      head ||= chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
      chunks.push(chunk);
      size += chunk.length;
      const length = /^content-length: (\d+)/im.exec(head)?.[1];
      const isComplete =
        length === undefined ? chunk.subarray(-5).toString() === "0\r\n\r\n" : size >= head.length + Number(length);
      if (!isComplete) return;
      socket.removeAllListeners("data");
      resolve({ status: Number(head.slice(9, 12)), body: () => Buffer.concat(chunks).toString("utf8", head.length) });
    });
  }

  return {
    send(method, path, authorization, body) {
      const headers = `host: ${host}\r\nauthorization: ${authorization}\r\nuser-agent: bench\r\ncontent-type: application/json`;
      socket.write(
        `${method} ${path} HTTP/1.1\r\n${headers}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
      );
      return new Promise(receive);
    },
    close: () => socket.destroy(),
  };
}
