// The shop would listen on every interface and send mail through a real host.
const nodemailer = require('nodemailer');
const { createTransport } = nodemailer;
nodemailer.createTransport = () => createTransport({ host: '127.0.0.1', port: process.env.SMTP_PORT, ignoreTLS: true });
const app = require('./app.js');
const listen = app.listen.bind(app);
app.listen = (port) => listen(port, '127.0.0.1');
