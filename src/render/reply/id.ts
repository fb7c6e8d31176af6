import type { Phrasebook } from "./phrasebook.ts";

export const id: Phrasebook = {
  hello: ({ name, honorific = "Kak" }) => (name === undefined ? `Halo ${honorific},` : `Halo ${honorific} ${name},`),
  thanksForMessage: "Terima kasih atas pesannya.",
  progress: {
    open: "Hal ini masih tercatat di kami.",
    looking: "Hal ini sedang kami periksa.",
    changing: "Perubahannya sedang kami kerjakan, dan belum dirilis.",
    testing: "Perubahannya sedang kami tes, dan belum dirilis.",
    blocked: "Masih ada satu hal yang kami perlukan sebelum bisa melanjutkan.",
    deciding: "Hal ini perlu keputusan dari tim kami, dan keputusannya masih kami tunggu.",
    unreleased: "Perubahannya masih menunggu jadwal rilis.",
  },
  mistaken:
    "Kami perlu meralat pesan sebelumnya: hasil yang kami sampaikan ternyata belum bisa dipastikan, jadi sedang kami periksa ulang. Mohon maaf ya.",
  replacesEarlier: "Kabar ini menggantikan yang kami sampaikan sebelumnya.",
  pleaseSend: (questions) =>
    questions.length === 1 && !questions.join().endsWith("?")
      ? `Supaya lebih cepat kami telusuri, boleh dibantu kirimkan ${questions.join().replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())}?`
      : [
          "Supaya lebih cepat kami telusuri, boleh dibantu kirimkan info berikut?",
          ...questions.map((each) => `• ${each}`),
        ].join("\n"),
  ask: {
    version: "versi yang dipakai, dan di perangkat atau sistem apa",
    steps: "langkah-langkah yang dilakukan sebelumnya",
    logs: "pesan error atau screenshot-nya, kalau ada",
    anything: "sedikit penjelasan lagi, dengan contoh yang terbaru",
  },
  followUp: "Izin menanyakan kembali: apakah sudah ada kabar terbaru?",
  inTheirWords: (decision) => `Jawabannya: ${decision}`,
  closed: {
    answered: "Semoga sudah terjawab ya, jadi laporan ini kami tutup dulu.",
    duplicate: "Kendala ini sudah tercatat di laporan lain, jadi laporan yang ini kami tutup.",
    wont_fix: "Hal ini sudah kami pertimbangkan, dan untuk saat ini tidak kami ubah.",
    self_resolved: "Sepertinya kendalanya hilang sendiri tanpa perubahan dari kami, jadi laporan ini kami tutup dulu.",
    no_response: "Karena belum ada kabar lanjutan, laporan ini kami tutup dulu.",
    solved_in_thread: "Melihat percakapan di atas, tidak ada lagi yang perlu dikerjakan, jadi laporan ini kami tutup.",
    archived: "Laporan ini sudah kami tutup.",
    verified: "Laporan ini sudah kami tutup.",
  },
  willUpdate: "Nanti kami kabari lagi di sini.",
  willUpdateBy: (date) =>
    `Kami kabari lagi paling lambat ${date.toLocaleDateString("id-ID", { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" })}.`,

  found: {
    fixed: "Kendalanya berhasil kami reproduksi, dan perbaikannya sudah kami buat.",
    dependency: "Penyebabnya sudah kami temukan, yaitu pada komponen pihak ketiga yang kami gunakan.",
    configuration: "Penyebabnya sudah kami temukan, yaitu pada pengaturan.",
    workaround: "Penyebabnya sudah kami temukan. Perbaikan permanennya belum ada, tapi ada cara sementara.",
    already_fixed: "Penyebabnya sudah kami temukan, dan versi yang lebih baru sudah memuat perubahan untuk itu.",
    not_reproduced: "Kami sudah mencoba, tapi sejauh ini kendalanya belum muncul di sisi kami.",
    owner_decision: "Hal ini sudah kami tanyakan ke penanggung jawabnya, dan sudah ada jawabannya.",
  },
  because: (explanation) => `Penjelasannya: ${explanation}.`,
  decided: (words) => `Keputusannya: ${words}.`,
  tested: (device) =>
    device === undefined
      ? "Perbaikannya sudah lolos tes kami untuk kendala ini"
      : `Perbaikannya sudah kami coba di ${device} dan berhasil`,
  notReleased: ", tapi *belum dirilis*.",
  released: (version) => `, dan sudah dirilis di versi ${version}.`,
  nowReleased: (version) => `Kabar baik: perubahannya sudah dirilis di versi ${version}.`,
  untested: (scenarios) => `Yang belum kami tes: ${scenarios.join("; ")}.`,
  untestedSome: "Masih ada beberapa kondisi yang belum kami tes.",
  meanwhile: (remedy) => `Sementara ini: ${remedy}.`,
  remedy: (remedy) => `Yang bisa dilakukan: ${remedy}.`,
  remedyWorks: "Cara ini berhasil saat kami tes.",
  remedyUnproven: "Kami belum bisa memastikan cara ini berhasil di sisi Kakak.",
  useLatest: "mohon perbarui ke versi terbaru",
  triedOn: (environments) => `Kami mencobanya di: ${environments.join("; ")}.`,
  stillBelieved: "Bukan berarti kendalanya tidak terjadi di sisi Kakak.",
  pleaseTry: "Boleh dicoba, lalu kabari kami hasilnya?",
  willTellOfRelease: "Kami kabari di sini begitu perbaikannya dirilis.",
  thanksForConfirming: "Terima kasih sudah mengonfirmasi hasilnya di sisi Kakak.",
  anyQuestions: "Kalau ada pertanyaan, silakan balas di sini ya.",
};
