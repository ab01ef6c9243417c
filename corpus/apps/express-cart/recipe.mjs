// The shop would listen on every interface and send mail through a real host.
const LAUNCHER = `
const { appendFileSync } = require('node:fs');
require('nodemailer').createTransport = () => ({ sendMail: ({ to }) => appendFileSync('../mail/outbox', to + '\\n') });
const app = require('./app.js');
const listen = app.listen.bind(app);
app.listen = (port) => listen(port, '127.0.0.1');
`;

const PRODUCT = '5e0000000000000000000001';
const SEED = `
db.products.insertOne({ _id: ObjectId('${PRODUCT}'), productPermalink: 'apples', productTitle: 'Apples',
  productPrice: '3.00', productDescription: 'A bag of apples', productPublished: true, productTags: 'fruit' });
db.menu.insertOne({ items: [] });
`;

const CUSTOMER = {
  email: 'ada@example.test',
  firstName: 'Ada',
  lastName: 'Grower',
  address1: '1 Orchard Lane',
  country: 'Ireland',
  state: 'Cork',
  postcode: 'T12',
  phone: '0000000',
};

const address = (site) => `mongodb://${encodeURIComponent(`${site.dir}/db.sock`)}/shop`;
const mongo = (site, script) => site.run('mongo', '--quiet', '--norc', address(site), '--eval', script);
const forCollections = (script) => `db.getCollectionNames().forEach((name) => { ${script} })`;

function database(site) {
  const copy = (from, to) => `${from}.find().forEach((row) => ${to}.insertOne(row))`;
  const [live, saved] = ['db[name]', 'db.getSiblingDB("saved")[name]'];
  return {
    lines: async () =>
      (await mongo(site, forCollections(`${live}.find().forEach((row) => print(name, tojsononeline(row)))`))).split(
        '\n',
      ),
    async save() {
      await mongo(site, forCollections(copy(live, saved)));
      return () => mongo(site, forCollections(`${live}.deleteMany({}); ${copy(saved, live)}`));
    },
  };
}

export default {
  packages: { condaForge: ['mongodb=4.2'], npm: ['express-cart@1.1.17'] },
  needs: ['mongod', 'mongo', '../node_modules/express-cart/app.js'],

  async start(site) {
    await site.run('mkdir', 'db', 'mail');
    site.serve('mongod', '--dbpath=db', '--nojournal', '--nounixsocket', `--bind_ip=${site.dir}/db.sock`);
    await site.run('cp', '-r', `${site.prefix}/node_modules/express-cart`, 'shop');
    await site.run('ln', '-s', `${site.prefix}/node_modules`, 'node_modules');
    site.write('shop/launch.js', LAUNCHER);
    const settings = { cartTitle: site.name, baseUrl: site.origin, paymentGateway: 'instore' };
    site.write(
      'shop/config/settings-local.json',
      JSON.stringify({ ...settings, databaseConnectionString: address(site) }),
    );
    await site.until(() => mongo(site, SEED));
    site.serve('env', '-C', 'shop', `PORT=${site.port}`, process.execPath, 'launch.js');
  },

  front: '/',
  // The shop's scripts make these calls, and they load from a CDN.
  async signIn(browser, { password }) {
    await browser.post('/admin/setup_action', { usersName: 'Ada', userEmail: CUSTOMER.email, userPassword: password });
    await browser.post('/admin/login_action', { email: CUSTOMER.email, password });
  },
  signedIn: { path: '/admin/orders', shows: '/admin/logout' },

  async seed(browser) {
    await browser.post('/product/addtocart', { productId: PRODUCT, productQuantity: '1' });
    await browser.post('/customer/save', CUSTOMER);
  },

  stores: (site) => [database(site), site.folder('mail')],
  noise: [/^sessions .*/],
};
