#include "formats/exr_adapter.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfVersion.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

struct nb_exr : Imf::IStream {
    nb_exr_source source;
    uint64_t position = 0;
    nb_error failure = {}; // The library swallows and rewords exceptions, so the cause waits here.
    std::unique_ptr<Imf::MultiPartInputFile> parts;
    std::vector<nb_exr_channel> channels;

    explicit nb_exr(nb_exr_source from) : Imf::IStream(""), source(from)
    {
    }

    bool read(char *bytes, int size) override
    {
        if (!source.read(source.context, position, bytes, static_cast<size_t>(size), &failure))
            throw std::runtime_error(failure.message);
        position += static_cast<uint64_t>(size);
        return position < source.size;
    }

    uint64_t tellg() override
    {
        return position;
    }

    void seekg(uint64_t offset) override
    {
        position = offset;
    }
};

namespace
{
uint64_t extent(int least, int most)
{
    return most < least ? 0 : static_cast<uint64_t>(static_cast<int64_t>(most) - least + 1);
}

template <typename Work> bool guarded(nb_exr *file, nb_error *error, Work work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        *error = { NB_ERROR_MEMORY, "out of memory" };
    } catch (const std::exception &cause) {
        error->status = NB_ERROR_DAMAGED;
        (void)std::snprintf(error->message, sizeof error->message, "damaged EXR: %s", cause.what());
        if (file != nullptr && file->failure.status != NB_OK)
            *error = file->failure;
    }
    return false;
}

// The library allocates by what a header claims, so each is checked first.
bool check_headers(nb_exr *file, nb_error *error)
{
    int magic_and_version[2];
    file->read(reinterpret_cast<char *>(magic_and_version), sizeof magic_and_version);
    for (char next = 1; next != 0; file->seekg(file->tellg() - 1)) {
        Imf::Header header;
        header.readFrom(*file, magic_and_version[1]);
        const Imath::Box2i &data = header.dataWindow();
        if (!file->source.check(file->source.context, extent(data.min.x, data.max.x),
                                extent(data.min.y, data.max.y), error))
            return false;
        if (header.hasTileDescription() &&
            !file->source.check(file->source.context, header.tileDescription().xSize,
                                header.tileDescription().ySize, error))
            return false;
        if (!Imf::isMultiPart(magic_and_version[1]))
            break;
        file->read(&next, 1);
    }
    file->seekg(0);
    return true;
}

void list_channels(nb_exr *file, int part)
{
    const Imf::Header &header = file->parts->header(part);
    const Imath::Box2i &data = header.dataWindow();
    const unsigned chunk_rows = header.hasTileDescription() ? header.tileDescription().ySize
                                : header.compression() == Imf::DWAB_COMPRESSION ? 256
                                                                                : 32;
    if (header.hasType() && Imf::isDeepData(header.type()))
        return;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
        file->channels.push_back({ channel.name(), part,
                                   static_cast<uint32_t>(extent(data.min.x, data.max.x)),
                                   static_cast<uint32_t>(extent(data.min.y, data.max.y)), chunk_rows,
                                   channel.channel().type == Imf::HALF ? 16U : 32U,
                                   channel.channel().xSampling != 1 || channel.channel().ySampling != 1,
                                   data == header.displayWindow() });
}
} // namespace

bool nb_exr_open(nb_exr **file, nb_exr_source source, nb_error *error)
{
    return guarded(nullptr, error, [&] { return (*file = new nb_exr(source)) != nullptr; }) &&
           guarded(*file, error, [&] {
               if (!check_headers(*file, error))
                   return false;
               (*file)->parts = std::make_unique<Imf::MultiPartInputFile>(**file, 0, false);
               for (int part = 0; part < (*file)->parts->parts(); part++)
                   list_channels(*file, part);
               return true;
           });
}

void nb_exr_close(nb_exr *file)
{
    delete file;
}

const nb_exr_channel *nb_exr_channels(const nb_exr *file, size_t *count)
{
    *count = file->channels.size();
    return file->channels.data();
}

bool nb_exr_read(nb_exr *file, const nb_exr_channel *const *channels, size_t channel_count,
                 uint32_t first_row, uint32_t row_count, float *samples, nb_error *error)
{
    return guarded(file, error, [&] {
        Imf::InputPart part(*file->parts, channels[0]->part);
        const size_t width = channels[0]->width;
        const Imath::V2i origin = part.header().dataWindow().min + Imath::V2i(0, static_cast<int>(first_row));
        Imf::FrameBuffer frame;
        for (size_t c = 0; c < channel_count; c++)
            frame.insert(channels[c]->name,
                         Imf::Slice::Make(Imf::FLOAT, samples + c * width, origin,
                                          static_cast<int64_t>(width), row_count, sizeof(float),
                                          channel_count * width * sizeof(float)));
        part.setFrameBuffer(frame);
        part.readPixels(origin.y, origin.y + static_cast<int>(row_count) - 1);
        return true;
    });
}
