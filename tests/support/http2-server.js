// An HTTP/2 server on loopback. fetch uses HTTP/2 only over TLS, so it has a certificate of its own.
import { X509Certificate, generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createSecureServer } from 'node:http2';

/** A DER value of under 256 bytes. A string is in hexadecimal. */
function encodeDer(tag, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part, 'hex')));
  const length = content.length < 128 ? [content.length] : [0x81, content.length];
  return Buffer.concat([Buffer.of(tag, ...length), content]);
}

/** A self-signed Ed25519 certificate for 127.0.0.1 (RFC 5280 and RFC 8410), and its key, as PEM. */
function createCredentials() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const encodeSequence = (...parts) => encodeDer(0x30, ...parts);
  const [version3, serialNumber, ed25519] = ['a003020102', '020101', '300506032b6570'];
  const commonName = encodeSequence('0603550403', encodeDer(0x0c, Buffer.from('test')));
  const name = encodeSequence(encodeDer(0x31, commonName));
  const validity = encodeSequence(
    encodeDer(0x17, Buffer.from('200101000000Z')),
    encodeDer(0x18, Buffer.from('99991231235959Z')),
  );
  const loopbackName = encodeSequence(
    '0603551d11',
    encodeDer(0x04, encodeSequence('87047f000001')),
  );
  const body = encodeSequence(
    ...[version3, serialNumber, ed25519, name, validity, name],
    publicKey.export({ type: 'spki', format: 'der' }),
    encodeDer(0xa3, encodeSequence(loopbackName)),
  );
  const der = encodeSequence(body, ed25519, encodeDer(0x03, '00', sign(null, body, privateKey)));
  return {
    cert: new X509Certificate(der).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}

const credentials = createCredentials();
/** What a client must trust. */
export const CERTIFICATE = credentials.cert;

/** Serves on a free loopback port until test `t` ends, and returns the origin. */
export async function serveHttp2(t, handler) {
  const server = createSecureServer(credentials, handler).listen(0, '127.0.0.1');
  server.on('session', (session) => t.after(() => session.destroy()));
  t.after(() => server.close());
  await once(server, 'listening');
  return `https://127.0.0.1:${server.address().port}`;
}
