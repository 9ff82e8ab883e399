const net = require('node:net');
const { Worker } = require('bullmq');
const { Pool } = require('undici');

const concurrency = Number(process.env.CONCURRENCY);
const sink = new Pool(`http://127.0.0.1:${process.env.SINK_PORT}`, { connections: concurrency });

// The lowest level of undici's API, which spares it a stream for each answer.
function send({ id, data }) {
  return new Promise((resolve, reject) => {
    let status;
    sink.dispatch(
      {
        method: 'POST',
        path: '/sms',
        headers: { 'content-type': 'application/json', 'idempotency-key': id },
        body: JSON.stringify({ id, ...data }),
      },
      {
        onRequestStart() {},
        onResponseStart(controller, code) {
          status = code;
        },
        onResponseData() {},
        onResponseEnd: () => (status === 200 ? resolve() : reject(new Error(`HTTP ${status}`))),
        onResponseError: (controller, error) => reject(error),
      },
    );
  });
}

const worker = new Worker('sms', send, {
  connection: { host: '127.0.0.1', port: Number(process.env.REDIS_PORT) },
  concurrency,
});
worker.on('error', console.error);
// The open port tells the benchmark that the worker is up.
worker.waitUntilReady().then(() => net.createServer((probe) => probe.end()).listen(Number(process.env.PORT), '127.0.0.1'));
